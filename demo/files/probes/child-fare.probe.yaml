version: 1
break_point:
  file: src/discounts.js
  line: 1
  description: Keep the child discount in one place
failure_chain:
  - { step: 1, description: A parent books for a child, layer: ui }
  - { step: 2, description: The fare is worked out, layer: domain }
unit_coverage:
  covered_steps: [2]
runtime_gap:
  uncovered_steps: [1]
  reason: The test does not go through the form
probe_decision:
  verified_at: C
  method: Read the diff
  evidence:
    - src/fares.js:1 imports the discount
residual_uncertainty:
  - assumption: The form sends the age as a number
    probability: low
    failure_mode: A child pays the full fare
recommended_human_probe:
  - action: Book for a child with a real card
    covers_steps: [1]
    cost: 15 min
    confidence_gain: C→D
