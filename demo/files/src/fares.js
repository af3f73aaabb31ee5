const ADULT_CENTS = 1450
const CHILD_DISCOUNT = 0.5

export function fareFor({ age }) {
  return age < 16 ? ADULT_CENTS * CHILD_DISCOUNT : ADULT_CENTS
}
