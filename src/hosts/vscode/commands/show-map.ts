import { MapPanel } from '../map-panel';
import type { Services } from '../services';

export function command(services: Services): void {
  // Refuses here, while nothing is open.
  services.session.at();
  MapPanel.show(services);
}
