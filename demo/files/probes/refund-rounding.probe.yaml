version: 1
break_point:
  file: src/refunds.js
  line: 4
  description: Round a refund to whole cents
failure_chain:
  - { step: 1, description: A passenger cancels a booking, layer: ui }
  - { step: 2, description: The booking service asks for the refund, layer: api }
  - { step: 3, description: The refund comes to 1232.5 cents, layer: domain }
  - { step: 4, description: The payment provider rejects the amount, layer: external }
unit_coverage:
  covered_steps: [3]
runtime_gap:
  uncovered_steps: [1, 2]
  reason: The test calls refundInCents directly
probe_decision:
  verified_at: B
  method: Ran the unit test of the fix
  evidence:
    - 'node --test: 2 passed'
residual_uncertainty:
  - assumption: Cancelling a booking goes through refundInCents
    probability: high
    failure_mode: Refunds are still fractions of a cent
recommended_human_probe:
  - action: Cancel an adult booking on the local stack and read the amount
    covers_steps: [1, 2]
    cost: 10 min
    confidence_gain: B→C
