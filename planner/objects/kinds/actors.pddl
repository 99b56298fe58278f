; What actors can do with any prop that has the right trait. A unit of cost is about a metre's walk.
; The director works out the facts of geometry for each problem, and knows these actions by their order.
(define (domain actors)
  (:types actor place prop spot label)
  (:predicates
    (at ?a - actor ?p - place)
    (helping ?a - actor)                        ; has been asked, or is the one whose errand it is
    (beside ?a - actor ?x - prop)               ; has it within reach
    (holds ?a - actor ?x - prop)
    (taken ?x - prop)                           ; in somebody's hand, or under them
    (hands-full ?a - actor)
    (mounted ?a - actor ?x - prop)              ; sits, lies or stands on it
    (lies ?x - prop ?s - spot)
    (open ?x - prop)
    (heavy ?x - prop)
    (portable ?x - prop)

    (way ?from ?to - place)
    (through ?from ?to - object ?door - prop)   ; the way between two places or spots
    (marked ?p - place ?name - label)
    (reaches ?a - actor ?p - place ?x - prop)
    (mounts ?p - place ?x - prop ?s - spot)
    (raises ?a - actor ?x - prop ?s - spot ?goal - prop)
    (shove ?x - prop ?from ?to - spot ?start ?end - place)
    (shove-left ?x - prop ?from ?to - spot ?start ?end - place)
    (shove-right ?x - prop ?from ?to - spot ?start ?end - place))
  (:functions (metres ?from ?to - object))

  (:action travel
    :parameters (?a - actor ?from ?to - place)
    :precondition (and (helping ?a) (at ?a ?from) (way ?from ?to)
                       (forall (?d - prop) (imply (through ?from ?to ?d) (open ?d))))
    :effect (and (not (at ?a ?from)) (at ?a ?to)
                 (forall (?x - prop) (and (not (mounted ?a ?x)) (not (beside ?a ?x))
                                          (when (reaches ?a ?to ?x) (beside ?a ?x))))
                 (increase (total-cost) (metres ?from ?to))))

  (:action summon
    :parameters (?a ?b - actor)
    :precondition (and (helping ?a) (not (helping ?b)))
    :effect (and (helping ?b) (increase (total-cost) 4)))

  (:action pick_up
    :parameters (?a - actor ?x - prop)
    :precondition (and (portable ?x) (beside ?a ?x) (not (taken ?x)) (not (hands-full ?a)))
    :effect (and (holds ?a ?x) (taken ?x) (increase (total-cost) 2)))

  (:action mount
    :parameters (?a - actor ?x - prop ?p - place ?s - spot)
    :precondition (and (helping ?a) (at ?a ?p) (mounts ?p ?x ?s) (lies ?x ?s) (not (taken ?x)))
    :effect (and (mounted ?a ?x)
                 (forall (?y - prop) (when (raises ?a ?x ?s ?y) (beside ?a ?y)))
                 (increase (total-cost) 3)))

  (:action shove
    :parameters (?a - actor ?x - prop ?from ?to - spot ?start ?end - place)
    :precondition (and (helping ?a) (lies ?x ?from) (at ?a ?start) (shove ?x ?from ?to ?start ?end)
                       (not (heavy ?x)) (not (taken ?x))
                       (forall (?d - prop) (imply (through ?from ?to ?d) (open ?d))))
    :effect (and (not (lies ?x ?from)) (lies ?x ?to) (not (at ?a ?start)) (at ?a ?end)
                 (forall (?y - prop) (not (beside ?a ?y)))
                 (increase (total-cost) (metres ?from ?to))))

  (:action shove_together
    :parameters (?a - actor ?x - prop ?from ?to - spot ?start ?end - place ?b - actor ?start2 ?end2 - place)
    :precondition (and (helping ?a) (helping ?b) (heavy ?x) (lies ?x ?from) (not (taken ?x))
                       (at ?a ?start) (shove-left ?x ?from ?to ?start ?end)
                       (at ?b ?start2) (shove-right ?x ?from ?to ?start2 ?end2)
                       (forall (?d - prop) (imply (through ?from ?to ?d) (open ?d))))
    :effect (and (not (lies ?x ?from)) (lies ?x ?to)
                 (not (at ?a ?start)) (at ?a ?end) (not (at ?b ?start2)) (at ?b ?end2)
                 (forall (?y - prop) (and (not (beside ?a ?y)) (not (beside ?b ?y))))
                 (increase (total-cost) (metres ?from ?to)))))
