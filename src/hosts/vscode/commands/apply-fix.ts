import type { Params } from '../../../service/service';
import type { Services } from '../services';

export async function command({ server, changes }: Services, params: Params<'findings/plan'>): Promise<void> {
  // Claude may have written since the finding was made, and a watcher may not have told yet.
  await server.refresh();
  await changes.apply(await server.ask('findings/plan', params));
}
