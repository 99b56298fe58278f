(define (domain furniture)
  (:action open
    :parameters (?a - actor ?x - (either bin cupboard filing_cabinet fridge locker nightstand postbox wall_cupboard wardrobe window))
    :precondition (and (beside ?a ?x) (not (open ?x)))
    :effect (and (open ?x) (increase (total-cost) 2)))

  (:action close
    :parameters (?a - actor ?x - (either bin cupboard filing_cabinet fridge locker nightstand postbox wall_cupboard wardrobe window))
    :precondition (and (beside ?a ?x) (open ?x))
    :effect (and (not (open ?x)) (increase (total-cost) 2))))
