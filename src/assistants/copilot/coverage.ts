import type { Addition, Coverage } from '../assistant';
import { type CopilotFile, isAttachable, isUndetermined } from './files';
import type { CopilotLaunch } from './launch';
import { addedBy, makeRequest, matchFiles } from './request';
import { describeAttachment } from './stack';
import { Wording } from './wording';

export function coverageOf(launch: CopilotLaunch): Coverage {
  const wording = new Wording(launch);
  const known = new Map<string, Addition>();

  async function additionFor(matched: readonly CopilotFile[]): Promise<Addition> {
    const key = matched.map((it) => Number(isAttachable(it)) + 2 * Number(isUndetermined(it))).join('');
    const addition = known.get(key);
    if (addition) return addition;
    const request = await makeRequest(launch, matched);
    const parts = (await addedBy(launch, request)).map((it) => describeAttachment(wording, it, 'read'));
    const made = { parts, undetermined: request.passedOver.some(isUndetermined) };
    known.set(key, made);
    return made;
  }

  return {
    async of({ path, files }, pacer) {
      const additions: Addition[] = [];
      for (const name of files) {
        await pacer.pause();
        additions.push(await additionFor(matchFiles(launch, launch.disk.paths.child(path, name))));
      }
      return additions;
    },
  };
}
