/** Runs the tests. Gives each one's title and time, and the error of one that failed; `onResult` gets each at once. */
exports.resultsOf = (mocha, onResult) =>
  new Promise((resolve) => {
    const results = [];
    function add(test, error) {
      const result = { title: test.fullTitle(), milliseconds: test.duration, error };
      results.push(result);
      onResult?.(result);
    }
    mocha
      .reporter(class {})
      .run(() => resolve(results))
      .on('pass', (test) => add(test))
      .on('fail', (test, error) => add(test, String(error.stack ?? error)));
  });
