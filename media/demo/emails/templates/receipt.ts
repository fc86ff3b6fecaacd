export const receipt = (order: number) => `Thank you for order ${order}.`;
