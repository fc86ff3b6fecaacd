import { Service } from '../../src/service/service';
import { transcriptFiles } from '../support/transcripts';
import { describeCases, machineFor } from './cases';
import kind from './recorder/kinds/conversation.mjs';

// The texts that we read from the transcript hold the same phrases as the request to the model.
describeCases(kind, async (spec) => {
  const service = new Service({ machine: machineFor({ ...spec, files: { ...spec.files, ...transcriptFiles(spec) } }) });
  const at = { launchFolder: spec.cwd };
  const [{ id, injections, listings }] = (await service.ask('conversations/list', at)).conversations;
  const texts = await Promise.all(
    [...injections, ...listings].map((it) =>
      service.ask('conversations/text', { ...at, conversation: id, part: it.id }),
    ),
  );
  const sent = spec.conversation.phrases.filter((phrase) => texts.some((text) => text.includes(phrase)));
  return kind.differences(spec.expected, { sent });
});
