// Writes docs/findings.md and the schema of .memory-stack.json from the findings' declarations.
import fs from 'node:fs';
import path from 'node:path';
import { fromSource } from '../test/conformance/from-source.mjs';

const { REFERENCE_FILES } = await fromSource('analysis/findings/reference.ts');
const { ASSISTANTS } = await fromSource('features/assistants.ts');
const features = await Promise.all(ASSISTANTS.known.map((known) => known.loadFeature()));
for (const [name, textOf] of Object.entries(REFERENCE_FILES))
  fs.writeFileSync(path.join(import.meta.dirname, '..', name), textOf(features));
