import assert from 'node:assert/strict';
import { createDemo } from '../../../scripts/editor/sandbox.mjs';
import { eventually, useWindow } from './window.mjs';

describe("Why Doesn't This Load?, in the packaged extension", () => {
  let editor, demo;
  useWindow(createDemo, (driver, sandbox) => {
    editor = driver;
    demo = sandbox;
  });

  it('names the nearest pattern, and its fix makes the rule load', async () => {
    await editor.open('src/web/cart.ts');
    await editor.command("Why Doesn't This Load?");
    await editor.prompt('Not loaded');
    await editor.choose("Why Doesn't This Load?", 'api.md');
    await editor.prompt('api.md does not load for src/web/cart.ts');
    await editor.option('matches as far as src/').waitFor();
    await editor.option('Widen to src/{api,web}/').click();
    await eventually(() => assert.match(demo.read('.claude/rules/api.md'), /src\/\{api,web\}\//));

    await editor.command("Why Doesn't This Load?");
    await editor.choose("Why Doesn't This Load?", 'api.md');
    await editor.prompt('api.md loads for src/web/cart.ts');
  });

  it('finds the fault in a flawed pattern, and not in a sound one', async () => {
    await editor.open('e2e/checkout.feature');
    await editor.command("Why Doesn't This Load?");
    await editor.choose("Why Doesn't This Load?", 'testing.md');
    await editor.option('cannot start with ./').first().waitFor();
    await editor.answer('testing.md does not load', 'Change to');
    await eventually(() => assert.match(demo.read('.claude/rules/testing.md'), /"\/e2e\/\*\*"/));
  });
});
