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

$"??_C@_02DPKJAMEF@?$CFd?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat
@"_CT??_R0H@84" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, ptr @"??_R0H@8", i32 0, i32 -1, i32 0, i32 4, ptr null }, section ".xdata", comdat
@_CTA1H = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x ptr] [ptr @"_CT??_R0H@84"] }, section ".xdata", comdat
@_TI1H = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, ptr null, ptr null, ptr @_CTA1H }, section ".xdata", comdat
@"??_C@_02DPKJAMEF@?$CFd?$AA@" = linkonce_odr dso_local unnamed_addr constant [3 x i8] c"%d\00", comdat, align 1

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
define dso_local void @"?by_value@@YAXXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !11 {
entry:
  %n = alloca i32, align 4
  invoke void @"?fail@@YAXXZ"()
          to label %try.cont.unreachable unwind label %catch.dispatch, !dbg !12

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch] unwind to caller, !dbg !12

catch:                                            ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0H@8", i32 0, ptr %n], !dbg !12
  %2 = load i32, ptr %n, align 4, !dbg !13
  %add = add nsw i32 %2, 10, !dbg !13
  store i32 %add, ptr %n, align 4, !dbg !13
  call void @_CxxThrowException(ptr null, ptr null) #3 [ "funclet"(token %1) ], !dbg !13
  unreachable, !dbg !13

try.cont.unreachable:                             ; preds = %entry
  unreachable
}

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: mustprogress noinline noreturn
define dso_local void @"?by_reference@@YAXXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !14 {
entry:
  %n = alloca ptr, align 4
  invoke void @"?by_value@@YAXXZ"()
          to label %try.cont.unreachable unwind label %catch.dispatch, !dbg !15

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch] unwind to caller, !dbg !15

catch:                                            ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0H@8", i32 8, ptr %n], !dbg !15
  %2 = load ptr, ptr %n, align 4, !dbg !16, !nonnull !9, !align !17
  %3 = load i32, ptr %2, align 4, !dbg !16
  %add = add nsw i32 %3, 100, !dbg !16
  store i32 %add, ptr %2, align 4, !dbg !16
  call void @_CxxThrowException(ptr null, ptr null) #3 [ "funclet"(token %1) ], !dbg !16
  unreachable, !dbg !16

try.cont.unreachable:                             ; preds = %entry
  unreachable
}

; Function Attrs: mustprogress noinline norecurse
define dso_local noundef i32 @main() local_unnamed_addr #1 personality ptr @__CxxFrameHandler3 !dbg !18 {
entry:
  %n = alloca i32, align 4
  invoke void @"?by_reference@@YAXXZ"()
          to label %try.cont.unreachable unwind label %catch.dispatch, !dbg !19

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch] unwind to caller, !dbg !19

catch:                                            ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0H@8", i32 0, ptr %n], !dbg !19
  %2 = load i32, ptr %n, align 4, !dbg !20
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_02DPKJAMEF@?$CFd?$AA@", i32 noundef %2) [ "funclet"(token %1) ], !dbg !20
  catchret from %1 to label %try.cont, !dbg !20

try.cont.unreachable:                             ; preds = %entry
  unreachable

try.cont:                                         ; preds = %catch
  ret i32 0, !dbg !21
}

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
!11 = distinct !DISubprogram(name: "by_value", scope: !1, file: !1, line: 5, type: !8, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DILocation(line: 6, scope: !11)
!13 = !DILocation(line: 7, scope: !11)
!14 = distinct !DISubprogram(name: "by_reference", scope: !1, file: !1, line: 9, type: !8, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!15 = !DILocation(line: 10, scope: !14)
!16 = !DILocation(line: 11, scope: !14)
!17 = !{i64 4}
!18 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 13, type: !8, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!19 = !DILocation(line: 14, scope: !18)
!20 = !DILocation(line: 15, scope: !18)
!21 = !DILocation(line: 16, scope: !18)
