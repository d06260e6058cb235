; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%eh.CatchableType = type { i32, ptr, i32, i32, i32, i32, ptr }
%eh.CatchableTypeArray.1 = type { i32, [1 x ptr] }
%eh.ThrowInfo = type { i32, ptr, ptr, ptr }
%struct.Part = type { i8 }

$"??0Part@@QAE@D@Z" = comdat any

$"??1Part@@QAE@XZ" = comdat any

$_universal_crt = comdat any

$"??_R0D@8" = comdat any

$"??_C@_06IBDBCMGJ@caught?$AA@" = comdat any

$"_CT??_R0D@81" = comdat any

$_CTA1D = comdat any

$_TI1D = comdat any

$"??_C@_04DHMGFIJL@?$HO?$CFc?5?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"??_7type_info@@6B@" = external constant ptr
@"??_R0D@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".D\00" }, comdat
@"??_C@_06IBDBCMGJ@caught?$AA@" = linkonce_odr dso_local unnamed_addr constant [7 x i8] c"caught\00", comdat, align 1
@"_CT??_R0D@81" = linkonce_odr unnamed_addr constant %eh.CatchableType { i32 1, ptr @"??_R0D@8", i32 0, i32 -1, i32 0, i32 1, ptr null }, section ".xdata", comdat
@_CTA1D = linkonce_odr unnamed_addr constant %eh.CatchableTypeArray.1 { i32 1, [1 x ptr] [ptr @"_CT??_R0D@81"] }, section ".xdata", comdat
@_TI1D = linkonce_odr unnamed_addr constant %eh.ThrowInfo { i32 0, ptr null, ptr null, ptr @_CTA1D }, section ".xdata", comdat
@"??_C@_04DHMGFIJL@?$HO?$CFc?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [5 x i8] c"~%c \00", comdat, align 1

; Function Attrs: mustprogress noinline
define dso_local void @"?build@@YAXD@Z"(i8 noundef signext %last) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !7 {
entry:
  %a = alloca %struct.Part, align 1
  %c = alloca %struct.Part, align 1
  %call = call x86_thiscallcc noundef ptr @"??0Part@@QAE@D@Z"(ptr noundef nonnull align 1 dereferenceable(1) %a, i8 noundef signext 97), !dbg !10
  %call1 = invoke noalias noundef nonnull dereferenceable(1) ptr @"??2@YAPAXI@Z"(i32 noundef 1) #6
          to label %invoke.cont unwind label %ehcleanup6, !dbg !11

invoke.cont:                                      ; preds = %entry
  %call3 = invoke x86_thiscallcc noundef ptr @"??0Part@@QAE@D@Z"(ptr noundef nonnull align 1 dereferenceable(1) %call1, i8 noundef signext 98)
          to label %invoke.cont2 unwind label %ehcleanup, !dbg !11

invoke.cont2:                                     ; preds = %invoke.cont
  %call5 = invoke x86_thiscallcc noundef ptr @"??0Part@@QAE@D@Z"(ptr noundef nonnull align 1 dereferenceable(1) %c, i8 noundef signext %last)
          to label %delete.notnull unwind label %ehcleanup6, !dbg !12

delete.notnull:                                   ; preds = %invoke.cont2
  call x86_thiscallcc void @"??1Part@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %call1) #7, !dbg !13
  call void @"??3@YAXPAXI@Z"(ptr noundef %call1, i32 noundef 1) #8, !dbg !13
  call x86_thiscallcc void @"??1Part@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %c) #7, !dbg !14
  call x86_thiscallcc void @"??1Part@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %a) #7, !dbg !14
  ret void, !dbg !14

ehcleanup:                                        ; preds = %invoke.cont
  %0 = cleanuppad within none [], !dbg !11
  call void @"??3@YAXPAXI@Z"(ptr noundef %call1, i32 noundef 1) #8 [ "funclet"(token %0) ], !dbg !11
  cleanupret from %0 unwind label %ehcleanup6, !dbg !11

ehcleanup6:                                       ; preds = %invoke.cont2, %ehcleanup, %entry
  %1 = cleanuppad within none [], !dbg !14
  call x86_thiscallcc void @"??1Part@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %a) #7 [ "funclet"(token %1) ], !dbg !14
  cleanupret from %1 unwind to caller, !dbg !14
}

; Function Attrs: mustprogress noinline
define linkonce_odr dso_local x86_thiscallcc noundef ptr @"??0Part@@QAE@D@Z"(ptr noundef nonnull returned align 1 dereferenceable(1) %this, i8 noundef signext %name) unnamed_addr #0 comdat align 2 !dbg !15 {
entry:
  %tmp = alloca i8, align 1
  store i8 %name, ptr %this, align 1, !dbg !16
  %cmp = icmp eq i8 %name, 99, !dbg !17
  br i1 %cmp, label %if.then, label %if.end, !dbg !17

if.then:                                          ; preds = %entry
  store i8 99, ptr %tmp, align 1, !dbg !17
  call void @_CxxThrowException(ptr nonnull %tmp, ptr nonnull @_TI1D) #9, !dbg !17
  unreachable, !dbg !17

if.end:                                           ; preds = %entry
  ret ptr %this, !dbg !18
}

; Function Attrs: nobuiltin allocsize(0)
declare dso_local noundef nonnull ptr @"??2@YAPAXI@Z"(i32 noundef) local_unnamed_addr #1

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: nobuiltin nounwind
declare dso_local void @"??3@YAXPAXI@Z"(ptr noundef, i32 noundef) local_unnamed_addr #2

; Function Attrs: mustprogress noinline nounwind
define linkonce_odr dso_local x86_thiscallcc void @"??1Part@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %this) unnamed_addr #3 comdat align 2 personality ptr @__CxxFrameHandler3 !dbg !19 {
entry:
  %0 = load i8, ptr %this, align 1, !dbg !20
  %conv = sext i8 %0 to i32, !dbg !20
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_04DHMGFIJL@?$HO?$CFc?5?$AA@", i32 noundef %conv), !dbg !20
  ret void, !dbg !20
}

; Function Attrs: mustprogress noinline norecurse
define dso_local noundef i32 @main() local_unnamed_addr #4 personality ptr @__CxxFrameHandler3 !dbg !21 {
entry:
  invoke void @"?build@@YAXD@Z"(i8 noundef signext 99)
          to label %try.cont unwind label %catch.dispatch, !dbg !22

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch] unwind to caller, !dbg !22

catch:                                            ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0D@8", i32 0, ptr null], !dbg !22
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_06IBDBCMGJ@caught?$AA@") [ "funclet"(token %1) ], !dbg !23
  catchret from %1 to label %try.cont, !dbg !23

try.cont:                                         ; preds = %entry, %catch
  ret i32 0, !dbg !24
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #5

declare dso_local x86_stdcallcc void @_CxxThrowException(ptr, ptr) local_unnamed_addr

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nobuiltin allocsize(0) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nobuiltin nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress noinline norecurse "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #6 = { builtin allocsize(0) }
attributes #7 = { nounwind }
attributes #8 = { builtin nounwind }
attributes #9 = { noreturn }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "build", scope: !1, file: !1, line: 10, type: !8, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 11, scope: !7)
!11 = !DILocation(line: 12, scope: !7)
!12 = !DILocation(line: 13, scope: !7)
!13 = !DILocation(line: 14, scope: !7)
!14 = !DILocation(line: 15, scope: !7)
!15 = distinct !DISubprogram(name: "Part", scope: !1, file: !1, line: 5, type: !8, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!16 = !DILocation(line: 5, scope: !15)
!17 = !DILocation(line: 6, scope: !15)
!18 = !DILocation(line: 7, scope: !15)
!19 = distinct !DISubprogram(name: "~Part", scope: !1, file: !1, line: 8, type: !8, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!20 = !DILocation(line: 8, scope: !19)
!21 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 16, type: !8, scopeLine: 16, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!22 = !DILocation(line: 17, scope: !21)
!23 = !DILocation(line: 18, scope: !21)
!24 = !DILocation(line: 19, scope: !21)
