(define (domain glass)
  (:action drink
    :parameters (?a - actor ?x - glass)
    :precondition (holds ?a ?x)
    :effect (and (empty ?x) (increase (total-cost) 1))))
