(define (domain door)
  (:action open
    :parameters (?a - actor ?x - door ?p - place)
    :precondition (and (beside ?a ?x) (at ?a ?p) (not (marked ?p shut)) (not (locked ?x)) (not (open ?x)))
    :effect (and (open ?x) (increase (total-cost) 2)))

  ; The leaf is swung to from beyond its reach.
  (:action close
    :parameters (?a - actor ?x - door ?p - place)
    :precondition (and (at ?a ?p) (reaches ?a ?p ?x) (marked ?p shut) (open ?x))
    :effect (and (not (open ?x)) (increase (total-cost) 2)))

  (:action unlock
    :parameters (?a - actor ?x - door ?k - key ?p - place)
    :precondition (and (beside ?a ?x) (at ?a ?p) (not (marked ?p shut)) (holds ?a ?k) (opens ?k ?x) (locked ?x))
    :effect (and (not (locked ?x)) (increase (total-cost) 2)))

  (:action check
    :parameters (?a - actor ?x - door ?p - place)
    :precondition (and (beside ?a ?x) (at ?a ?p) (not (marked ?p shut)))
    :effect (increase (total-cost) 1)
    :observe (locked ?x)))
