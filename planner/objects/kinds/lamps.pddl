(define (domain lamps)
  (:action switch_on
    :parameters (?a - actor ?x - (either lamp streetlight))
    :precondition (and (beside ?a ?x) (not (on ?x)))
    :effect (and (on ?x) (increase (total-cost) 1)))

  (:action switch_off
    :parameters (?a - actor ?x - (either lamp streetlight))
    :precondition (and (beside ?a ?x) (on ?x))
    :effect (and (not (on ?x)) (increase (total-cost) 1))))
