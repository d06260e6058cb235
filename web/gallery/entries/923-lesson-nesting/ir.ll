; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%eh.CatchableType = type { i32, ptr, i32, i32, i32, i32, ptr }
%eh.CatchableTypeArray.1 = type { i32, [1 x ptr] }
%eh.ThrowInfo = type { i32, ptr, ptr, ptr }

$_universal_crt = comdat any

$"??_R0H@8" = comdat any

$"_CT??_R0H@84" = comdat any

$_CTA1H = comdat any

$_TI1H = comdat any

$"??_R0D@8" = comdat any

$"_CT??_R0D@81" = comdat any

$_CTA1D = comdat any

$_TI1D = comdat any

$"??_C@_08OLKEFBDH@sibling?5?$AA@" = comdat any

$"??_C@_06JJOKFPDP@first?5?$AA@" = comdat any

$"??_C@_06IGNJFJFN@outer?5?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat
@"_CT??_R0H@84" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, ptr @"??_R0H@8", i32 0, i32 -1, i32 0, i32 4, ptr null }, section ".xdata", comdat
@_CTA1H = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x ptr] [ptr @"_CT??_R0H@84"] }, section ".xdata", comdat
@_TI1H = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, ptr null, ptr null, ptr @_CTA1H }, section ".xdata", comdat
@"??_R0D@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".D\00" }, comdat
@"_CT??_R0D@81" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, ptr @"??_R0D@8", i32 0, i32 -1, i32 0, i32 1, ptr null }, section ".xdata", comdat
@_CTA1D = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x ptr] [ptr @"_CT??_R0D@81"] }, section ".xdata", comdat
@_TI1D = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, ptr null, ptr null, ptr @_CTA1D }, section ".xdata", comdat
@"??_C@_08OLKEFBDH@sibling?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [9 x i8] c"sibling \00", comdat, align 1
@"??_C@_06JJOKFPDP@first?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [7 x i8] c"first \00", comdat, align 1
@"??_C@_06IGNJFJFN@outer?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [7 x i8] c"outer \00", comdat, align 1

; Function Attrs: mustprogress noinline noreturn
define dso_local void @"?fail@@YAXXZ"() local_unnamed_addr #0 !dbg !7 {
entry:
  %tmp = alloca i32, align 4
  store i32 1, ptr %tmp, align 4, !dbg !10
  call void @_CxxThrowException(ptr nonnull %tmp, ptr nonnull @_TI1H) #3, !dbg !10
  unreachable, !dbg !10
}

declare dso_local x86_stdcallcc void @_CxxThrowException(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress noinline noreturn
define dso_local void @"?fail_again@@YAXXZ"() local_unnamed_addr #0 !dbg !11 {
entry:
  %tmp = alloca i8, align 1
  store i8 120, ptr %tmp, align 1, !dbg !12
  call void @_CxxThrowException(ptr nonnull %tmp, ptr nonnull @_TI1D) #3, !dbg !12
  unreachable, !dbg !12
}

; Function Attrs: mustprogress noinline norecurse
define dso_local noundef i32 @main() local_unnamed_addr #1 personality ptr @__CxxFrameHandler3 !dbg !13 {
entry:
  invoke void @"?fail@@YAXXZ"()
          to label %try.cont11.unreachable unwind label %catch.dispatch, !dbg !14

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch2, label %catch] unwind label %catch.dispatch7, !dbg !15

catch2:                                           ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0H@8", i32 0, ptr null], !dbg !15
  %call4 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_06JJOKFPDP@first?5?$AA@") [ "funclet"(token %1) ], !dbg !16
  invoke void @"?fail_again@@YAXXZ"() [ "funclet"(token %1) ]
          to label %invoke.cont5.unreachable unwind label %catch.dispatch7, !dbg !17

catch.dispatch7:                                  ; preds = %catch2, %catch.dispatch
  %2 = catchswitch within none [label %catch8] unwind to caller, !dbg !18

catch8:                                           ; preds = %catch.dispatch7
  %3 = catchpad within %2 [ptr @"??_R0D@8", i32 0, ptr null], !dbg !18
  %call9 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_06IGNJFJFN@outer?5?$AA@") [ "funclet"(token %3) ], !dbg !19
  catchret from %3 to label %try.cont11, !dbg !20

try.cont11.unreachable:                           ; preds = %entry
  unreachable

try.cont11:                                       ; preds = %catch, %catch8
  ret i32 0, !dbg !21

invoke.cont5.unreachable:                         ; preds = %catch2
  unreachable

catch:                                            ; preds = %catch.dispatch
  %4 = catchpad within %0 [ptr @"??_R0D@8", i32 0, ptr null], !dbg !15
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_08OLKEFBDH@sibling?5?$AA@") [ "funclet"(token %4) ], !dbg !22
  catchret from %4 to label %try.cont11, !dbg !23
}

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #2

attributes #0 = { mustprogress noinline noreturn "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline norecurse "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { noreturn }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "fail", scope: !1, file: !1, line: 3, type: !8, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 3, scope: !7)
!11 = distinct !DISubprogram(name: "fail_again", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DILocation(line: 4, scope: !11)
!13 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 6, type: !8, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DILocation(line: 9, scope: !13)
!15 = !DILocation(line: 10, scope: !13)
!16 = !DILocation(line: 11, scope: !13)
!17 = !DILocation(line: 12, scope: !13)
!18 = !DILocation(line: 16, scope: !13)
!19 = !DILocation(line: 17, scope: !13)
!20 = !DILocation(line: 18, scope: !13)
!21 = !DILocation(line: 19, scope: !13)
!22 = !DILocation(line: 14, scope: !13)
!23 = !DILocation(line: 15, scope: !13)
