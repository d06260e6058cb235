; `main` gives a lambda to `std::for_each`, which calls it through a helper. The lambda throws, the
; helper's cleanup destroys one of the user's objects, and `main` catches.
target triple = "i686-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare void @"?risky@@YAXXZ"()

define void @"??$for_each@H@std@@YAXXZ"() personality ptr @__CxxFrameHandler3 {
  invoke void @unreadable_helper() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

define void @unreadable_helper() personality ptr @__CxxFrameHandler3 !dbg !0 {
  invoke void @"??R<lambda_0>@?0??main@@9@QBE?A?<auto>@@H@Z"() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @"??1Guard@@QAE@XZ"() [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

define void @"??R<lambda_0>@?0??main@@9@QBE?A?<auto>@@H@Z"() {
  call void @"?risky@@YAXXZ"()
  ret void
}

define void @"??1Guard@@QAE@XZ"() nounwind {
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
  invoke void @"??$for_each@H@std@@YAXXZ"() to label %done unwind label %try
try:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
done:
  ret i32 0
}

!0 = distinct !DISubprogram(name: "helper", file: !1)
!1 = !DIFile(filename: "trylevel/algorithm", directory: ".")
