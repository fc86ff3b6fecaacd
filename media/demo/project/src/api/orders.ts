import { totalOf } from '../../packages/billing/total';

export interface Order {
  id: string;
  prices: number[];
}

export function describeOrder(order: Order) {
  return { id: order.id, total: totalOf(order.prices) };
}
