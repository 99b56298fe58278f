(define (domain door)
  (:action open
    :parameters (?a - actor ?x - door)
    :precondition (and (beside ?a ?x) (not (locked ?x)) (not (open ?x)))
    :effect (and (open ?x) (increase (total-cost) 2)))

  (:action close
    :parameters (?a - actor ?x - door)
    :precondition (and (beside ?a ?x) (open ?x))
    :effect (and (not (open ?x)) (increase (total-cost) 2)))

  (:action unlock
    :parameters (?a - actor ?x - door ?k - key)
    :precondition (and (beside ?a ?x) (holds ?a ?k) (opens ?k ?x) (locked ?x))
    :effect (and (not (locked ?x)) (increase (total-cost) 2)))

  (:action check
    :parameters (?a - actor ?x - door)
    :precondition (beside ?a ?x)
    :effect (increase (total-cost) 1)
    :observe (locked ?x)))
