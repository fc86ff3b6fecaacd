import { sameText } from './fixture.mjs';

function fileDifferences(label, recorded, now) {
  const [before, after] = [recorded, now].map((files) => files.map((file) => file.path));
  const changedSet = [
    ...before.filter((file) => !after.includes(file)).map((file) => `${label}: missing ${file}`),
    ...after.filter((file) => !before.includes(file)).map((file) => `${label}: extra ${file}`),
  ];
  if (changedSet.length) return changedSet;
  if (before.join() !== after.join())
    return [`${label}: the order is ${after.join(', ')}, recorded ${before.join(', ')}`];
  return recorded.flatMap((file, index) =>
    sameText(file, now[index]) ? [] : [`${label}: ${JSON.stringify(now[index])}, recorded ${JSON.stringify(file)}`],
  );
}

/** How an outcome differs from the recorded one: files, order, text and auto-memory folder. */
export function differences(recorded, now, { compacted } = {}) {
  // Files come back after compaction in no fixed order.
  const ordered = (files) => (compacted ? files.toSorted((a, b) => a.path.localeCompare(b.path)) : files);
  return [
    ...(recorded.memoryDir === now.memoryDir
      ? []
      : [`the auto-memory folder is ${now.memoryDir}, recorded ${recorded.memoryDir}`]),
    ...fileDifferences('at launch', recorded.launch, now.launch),
    ...Object.entries(now.onRead).flatMap(([file, files]) =>
      fileDifferences(`reading ${file}`, ordered(recorded.onRead[file] ?? []), ordered(files)),
    ),
  ];
}
