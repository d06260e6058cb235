; Constants whose spelling could go wrong.
@quads = global [8 x i64] [i64 -123456789, i64 -16777216, i64 -2147483648, i64 -2147483649, i64 4294967295, i64 -5000000000, i64 -9223372036854775808, i64 9223372036854775807]
@longs = global [4 x i32] [i32 -123456789, i32 -2147483648, i32 4294967295, i32 -2000000000]
@padded = global { i1, i64, i8, i16, i3 } { i1 true, i64 -1, i8 255, i16 65535, i3 -1 }
@packed = global <{ i8, i64, ptr }> <{ i8 -128, i64 -87654321, ptr @padded }>
@floats = constant [4 x float] [float -0.0, float 0xFFF0000000000000, float 0xFFF8000000000000, float 0x36A0000000000000]
@doubles = constant [3 x double] [double -0.0, double 0xFFFFFFFFF8A432EB, double 0x0000000000000001]
@lanes = global <2 x i64> splat (i64 -99999999)
@zeros = global [1000 x i8] zeroinitializer
@text = private constant [12 x i8] c"\22 # ; \5C\0A\001\00\00"
@local = thread_local global i64 -123456789
@inside = alias i8, getelementptr (i8, ptr @quads, i32 12)
@addresses = global [6 x ptr] [ptr @text, ptr @inside, ptr getelementptr (i8, ptr @longs, i32 -123456789), ptr getelementptr (i8, ptr @longs, i32 -2147483648), ptr inttoptr (i32 -123456789 to ptr), ptr @elsewhere]
@elsewhere = external global i32
