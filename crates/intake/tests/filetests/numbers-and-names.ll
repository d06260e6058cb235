@hexadecimal = global [0x i32] zeroinitializer
;~ error «0x»: expected a length, found `0x`
;~   help: it is written like `@g = global i32 0` or `@g = external global i32`
@run_together = global [3xi32] zeroinitializer
;~ error «3xi32»: expected a length, found `3xi32`
;~   help: it is written like `@g = global i32 0` or `@g = external global i32`
@suffix = global i32 10u
;~ error «10u»: `10u` is not a value of type `i32`
;~   help: write a whole number
@exponent = global double 1e5
;~ error «1e5»: `1e5` is not a value of type `double`
;~   help: write it with a decimal point: `1.0`

define void @digit_first() {
  %1st = alloca i32
;~ error «%1st»: a name cannot start with a digit
;~   help: put it in quotes: `"1st"`
  ret void
}
