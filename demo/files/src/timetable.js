export const ROUTES = ['north-isle', 'gull-rock', 'long-sound']
export const FIRST_SAILING = '06:40'
export const LAST_SAILING = '21:10'
