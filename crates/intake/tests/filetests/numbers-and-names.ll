@hexadecimal = global [0x i32] zeroinitializer
@run_together = global [3xi32] zeroinitializer
@suffix = global i32 10u
@exponent = global double 1e5

define void @digit_first() {
  %1st = alloca i32
  ret void
}
