(define (domain vehicle)
  (:action check
    :parameters (?a - actor ?x - vehicle)
    :precondition (beside ?a ?x)
    :effect (and (checked ?x) (increase (total-cost) 1))))
