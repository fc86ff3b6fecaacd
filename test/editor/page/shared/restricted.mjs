import assert from 'node:assert/strict';
import { filesOf } from '../window.mjs';

export function restrictedTests(useDemo) {
  let editor, demo;
  useDemo((...given) => ([editor, demo] = given));

  it('shows the stack and changes nothing', async () => {
    const before = filesOf(demo);
    await editor.open('src/api/orders.ts');
    await editor.lens('api.md').waitFor();
    await editor.command('Edit Memory');
    await editor.choose('Edit Memory', 'Local memory');
    await editor.toast('read-only in Restricted Mode').waitFor();
    await editor.open('docs/architecture.md');
    await editor.page
      .locator('.codelens-decoration', { hasText: /tokens\sat\slaunch/ })
      .first()
      .waitFor();
    assert.equal(await editor.lens(/tokens\sat\slaunch/).count(), 0);
    assert.deepEqual(filesOf(demo), before);
  });
}
