%count = type i32
%row = type [4 x %count]
%same = type %row
%lanes = type <2 x i32>
%holder = type { %same, %lanes }
@row = global %same zeroinitializer
@holder = global %holder zeroinitializer

define %count @sound(i32 %index) {
  %element = getelementptr %row, ptr @row, i32 0, %count %index
  %value = load i32, ptr %element
  ret %count %value
}
