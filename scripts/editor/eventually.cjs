const { setTimeout: pause } = require('node:timers/promises');

/** Repeats `check` until it stops throwing, and gives its result. */
exports.eventually = async function eventually(check, milliseconds = 20_000) {
  for (const giveUp = Date.now() + milliseconds; ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > giveUp) throw error;
    }
  }
};
