export const products = [{ id: 'mug', price: 1200 }];
