export const asLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A recorded case's transcripts, as files. With `time`, everything in them happened then. */
export function transcriptFiles({ transcripts }, time = undefined) {
  const moved = (record) => (time ? { ...record, timestamp: new Date(time).toISOString() } : record);
  return Object.fromEntries(Object.entries(transcripts).map(([path, records]) => [path, asLines(records.map(moved))]));
}
