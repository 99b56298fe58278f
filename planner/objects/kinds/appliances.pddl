(define (domain appliances)
  (:action switch_on
    :parameters (?a - actor ?x - (either computer stove table_lamp traffic_light tv))
    :precondition (and (beside ?a ?x) (not (on ?x)))
    :effect (and (on ?x) (increase (total-cost) 1)))

  (:action switch_off
    :parameters (?a - actor ?x - (either computer stove table_lamp traffic_light tv))
    :precondition (and (beside ?a ?x) (on ?x))
    :effect (and (not (on ?x)) (increase (total-cost) 1))))
