import type { Params } from '../../../service/service';
import type { Services } from '../services';

export async function command({ server, changes }: Services, params: Params<'remedies/plan'>): Promise<void> {
  await server.refresh();
  await changes.apply(await server.ask('remedies/plan', params));
}
