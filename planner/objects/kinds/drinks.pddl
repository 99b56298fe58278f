(define (domain drinks)
  (:action drink
    :parameters (?a - actor ?x - (either bottle cup))
    :precondition (holds ?a ?x)
    :effect (and (empty ?x) (increase (total-cost) 1)))

  (:action fill
    :parameters (?a - actor ?x - (either bottle cup))
    :precondition (and (holds ?a ?x) (empty ?x))
    :effect (and (not (empty ?x)) (increase (total-cost) 1))))
