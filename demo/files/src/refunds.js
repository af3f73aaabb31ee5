const REFUNDED_SHARE = 0.85

export function refundInCents(paid) {
  return Math.round(paid * REFUNDED_SHARE)
}
