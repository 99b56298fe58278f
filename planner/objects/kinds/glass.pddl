(define (domain glass)
  (:action drink
    :parameters (?a - actor ?x - glass)
    :precondition (holds ?a ?x)
    :effect (and (empty ?x) (increase (total-cost) 1)))

  (:action fill
    :parameters (?a - actor ?x - glass)
    :precondition (and (holds ?a ?x) (empty ?x))
    :effect (and (not (empty ?x)) (increase (total-cost) 1))))
