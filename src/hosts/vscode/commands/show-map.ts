import { MapPanel } from '../map-panel';
import type { Services } from '../services';

export async function command(services: Services): Promise<void> {
  const launch = await services.session.launch();
  if (await services.projects.scanOf(launch).get(true)) MapPanel.show(services);
}
