// A window costs more than these short suites do, so they share one. Each leaves it fit for the next.
import { createDemo } from '../../../scripts/editor/sandbox.mjs';
import { conversationsTests } from './shared/conversations.mjs';
import { restrictedTests } from './shared/restricted.mjs';
import { skillsTests } from './shared/skills.mjs';
import { useWindow } from './window.mjs';

describe('the demo', () => {
  let editor, demo;
  useWindow(createDemo, (...given) => ([editor, demo] = given), { restricted: true });
  const useDemo = (use) => before(() => use(editor, demo));

  describe('in Restricted Mode', () => restrictedTests(useDemo));

  describe('once trusted', () => {
    before(async () => {
      await editor.run('Workspaces: Manage Workspace Trust');
      await editor.page
        .getByRole('button', { name: /^Trust\b/ })
        .first()
        .click();
      await editor.page.getByText('You trust this folder').waitFor();
      await editor.closeAll();
    });
    describe('What Really Loaded', () => conversationsTests(useDemo));
    describe('skills', () => skillsTests(useDemo));
  });
});
