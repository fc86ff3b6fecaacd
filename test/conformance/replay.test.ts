import { describeCases, replayMemory } from './cases';
import { memoryKind } from './recorder/case-kinds.mjs';

describeCases(memoryKind, replayMemory);
