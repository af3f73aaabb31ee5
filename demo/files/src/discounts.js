export const CHILD_DISCOUNT = 0.5
