const ROUNDS = 20_000;

const dot = (a, b) => a.reduce((total, value, index) => total + value * b[index], 0);

/** The weights, none below zero, that bring every row's weighted sum nearest to 1. By coordinate descent. */
export function fitToOne(rows) {
  const columns = rows[0].map((_, feature) => rows.map((row) => row[feature]));
  const products = columns.map((a) => columns.map((b) => dot(a, b)));
  const totals = columns.map((column) => column.reduce((total, value) => total + value));
  const weights = columns.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    products.forEach((product, feature) => {
      const step = (totals[feature] - dot(product, weights)) / product[feature];
      weights[feature] = Math.max(0, weights[feature] + step) || 0;
    });
  }
  return weights;
}
