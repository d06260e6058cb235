@early = external global %late
;~ error «%late»: `%late` is used before it is defined
;~   help: only a struct can be used so early; move the definition up
%late = type i32
;~ related «%late»: defined here
%itself = type [2 x %itself]
;~ error «[2 x %itself]»: `%itself` contains itself
;~   help: make the member a `ptr`
%nothing = type void
;~ error «void»: `void` cannot be given a name
;~   help: write `void` itself
%twice = type i32
;~ related «%twice»: first defined here
%twice = type { i32 }
;~ error «%twice»: the type `%twice` is defined twice
;~   help: remove or rename one of them

define void @early_in_a_body() {
  %slot = alloca %last
;~ error «%last»: `%last` is used before it is defined
;~   help: only a struct can be used so early; move the definition up
  ret void
}

%last = type i32
;~ related «%last»: defined here

%a = type [1 x { i64, i64, i64, i64, i64, i64, i64, i64 }]
%b = type [1 x { %a, %a, %a, %a, %a, %a, %a, %a }]
%c = type [1 x { %b, %b, %b, %b, %b, %b, %b, %b }]
;~ error «[1 x { %b, %b, %b, %b, %b, %b, %b, %b }]»: this is past the limit of 1000 bytes for an alias of a type, spelled out
;~   help: shorten it
