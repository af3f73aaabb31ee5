export const SEATS_PER_SAILING = 120
export const CACHE_SECONDS = 30
