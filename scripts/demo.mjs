// Opens the packaged extension on the demo project, with a throwaway home.
import { showToPerson } from './editor/host.mjs';
import { createWholeDemo } from './editor/whole-demo.mjs';

const demo = createWholeDemo();
try {
  await showToPerson(demo, demo.at('src/api/orders.ts'));
} finally {
  demo.remove();
}
