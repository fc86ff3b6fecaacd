import { describeOrder } from './orders';

console.assert(describeOrder({ id: 'a', prices: [100, 250] }).total === 350);
