/** Runs the tests without printing. Gives each one's title and time, and the error of one that failed. */
exports.resultsOf = (mocha) =>
  new Promise((resolve) => {
    const results = [];
    const resultOf = (test) => ({ title: test.fullTitle(), milliseconds: test.duration });
    mocha
      .reporter(class {})
      .run(() => resolve(results))
      .on('pass', (test) => results.push(resultOf(test)))
      .on('fail', (test, error) => results.push({ ...resultOf(test), error: String(error.stack ?? error) }));
  });
