export const totalOf = (prices: number[]) => prices.reduce((sum, price) => sum + price, 0);
