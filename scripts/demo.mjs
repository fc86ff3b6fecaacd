// Opens the packaged extension on the demo project, with a throwaway home.
import { addNotesToReview } from './editor/demo-notes.mjs';
import { showToPerson } from './editor/host.mjs';
import { createDemo } from './editor/sandbox.mjs';

const demo = createDemo();
try {
  addNotesToReview(demo);
  await showToPerson(demo, demo.at('src/api/orders.ts'));
} finally {
  demo.remove();
}
