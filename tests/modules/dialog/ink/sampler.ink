// One knot for each thing that the tests try. After an edit, export it again as sampler.ink.json.
LIST Colours = red, (green), blue
LIST Sizes = small = 2, large = 5
VAR coins = 3
VAR pace = 1.5
VAR name = "Ada"
VAR armed = false
VAR bag = ()
VAR onward = -> far
EXTERNAL give(item, count)
EXTERNAL weather()
EXTERNAL shake()

From the top.
+ [Threads] -> threads
+ [Tunnels] -> tunnels
+ [Functions] -> functions
+ [Lists] -> lists
+ [Markup] -> markup
+ [Externals] -> externals
+ [Dice] -> dice

== glue
One <>
-> half
= half
and   two
~ coins = 4
<> and three.
{false: Never.}
{coins} coins.
-> END

== weave
Well?
* "Yes[."]," I say.
  * * [Why] Because.
  * * How?
  - - Inside.
* (no) No.
* {no} Never shown.
- Gathered{no: after no}.
-> END

== menu
* Apple
* Pear
+ {menu < 3} Wait
+ -> empty
- -> menu
= empty
Nothing left after {menu} visits.
-> END

== tunnels
-> well("deep") -> well("dry") ->
-> detour ->
Not reached.
-> END
= well(kind)
The well is {kind}.
+ [Leave] ->->
= detour
->-> far

== far
Far away.
-> END

== threads
~ temp mood = "calm"
<- gossip("Tom")
<- gossip("Una")
{CHOICE_COUNT()} so far.
* Go
  I go, {mood}.
  -> END
= gossip(who)
{who} is here.
* Ask {who}
  {who} shrugs.
  -> END

== functions
~ temp own = 1
~ twice(own)
~ twice(coins)
{own} {coins} {factorial(10)} [{greet()}]
{verse()} and on.
-> END

== function raise(ref n)
~ n++
== function twice(ref n)
Raising.
~ raise(n)
Again.
~ raise(n)
== function factorial(n)
{n < 2:
  ~ return 1
}
~ return n * factorial(n - 1)
== function greet
Hello
== function verse
First
Second

== sequences
- (again) {a|b|c} {&x|y} {!once}
{again < 4: -> again}
-> END

== turns
{TURNS_SINCE(-> mark)}
+ (mark) [On] {TURNS_SINCE(-> mark)}
-
+ [On] {TURNS_SINCE(-> mark)} {TURNS()} {READ_COUNT(-> mark)}
- -> onward

== numbers
{7 / 2} {-7 / 2} {7 % 3} {3.5 / 1.5} {0.1 + 0.2} {pace * 2} {POW(2, 10)} {7.5 % 2}
{FLOOR(-1.5)} {CEILING(1.2)} {INT(-1.9)} {FLOAT(1) / 4} {MIN(1, 0.5)} {MAX(2, 3)} {true + 1} {1 == 1.0} {not 2}
-> END

== strings
~ temp s = "{name} has {coins}"
{s + "!" + 1.5} {s ? "has"} {s !? "x"} {name == "Ada"} {"3" == coins}
-> END

== lists
~ bag += (blue, small, red)
{bag} / {LIST_COUNT(bag)} {LIST_MIN(bag)} {LIST_MAX(bag)} {LIST_VALUE(large)} {Sizes(5)}
{bag ? (red, blue)} {bag ? green} {bag ^ (red, green)} / {LIST_INVERT(bag)} / {bag + 1}
{Colours < blue} {Colours >= green} {LIST_RANGE(LIST_ALL(bag), 2, 3)}
~ bag -= (red, blue)
~ bag = ()
+ [On] ({bag}) {LIST_ALL(bag)}
-> END

== tags
# first
Hello. # speaker: {name} # mood: {coins > 2: rich|poor}
* Take # shared [it # hint] this # after
- -> END

== markup
[b]Hi[/b] {name}. # speaker: {name}
[{name}] [color={name}]
~ temp copy = "{name}!"
* \[i\]{copy}\[/i\] -> END

== shared
{name} {coins} {pace} {armed} ({bag})
-> onward

== externals
It is {weather()}.
~ give("rope", 2)
Take it<>
~ shake()
<>, then.
Goodbye.
~ shake()
-> END
== function weather
~ return "wet"
== function give(item, count)
~ coins -= count

== shuffled
{~a|b|c|d}
-> END

== dice
Rolling.
{RANDOM(1, 2) == 1: Heads.}
-> END

== seeded
~ SEED_RANDOM(7)
{RANDOM(1, 1000000)} {LIST_RANDOM(LIST_ALL(Colours))}
-> END

== gaps
Before.
{" "}
After.
# signal: over
-> END
