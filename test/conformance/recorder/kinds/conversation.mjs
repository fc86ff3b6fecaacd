// A case with `conversation: { prompts, calls, phrases }` records its transcripts, and which phrases reached the model.
export default {
  program: 'claude',
  takes: (spec) => Boolean(spec.conversation),
  record: (spec, run) => run('transcript-case.mjs', spec),
  differences: (recorded, now) =>
    recorded.sent.join() === now.sent.join() ? [] : [`sent ${now.sent.join()}, recorded ${recorded.sent.join()}`],
};
