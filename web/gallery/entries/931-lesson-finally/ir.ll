; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

$_universal_crt = comdat any

$"??_C@_0N@GHIAHEBN@finally?$CI?$CFd?$CJ?5?$AA@" = comdat any

$"??_C@_05MGFLFONF@done?5?$AA@" = comdat any

$"??_C@_06JBKEBCGB@except?$AA@" = comdat any

@_universal_crt = weak_odr dso_local local_unnamed_addr global i8 1, comdat, align 1
@"??_C@_0N@GHIAHEBN@finally?$CI?$CFd?$CJ?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [13 x i8] c"finally(%d) \00", comdat, align 1
@"??_C@_05MGFLFONF@done?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"done \00", comdat, align 1
@"??_C@_06JBKEBCGB@except?$AA@" = linkonce_odr dso_local unnamed_addr constant [7 x i8] c"except\00", comdat, align 1

; Function Attrs: nofree noinline norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define dso_local void @step(i32 noundef %n) local_unnamed_addr #0 !dbg !7 {
entry:
  %cmp = icmp eq i32 %n, 2, !dbg !10
  br i1 %cmp, label %if.then, label %if.end, !dbg !10

if.then:                                          ; preds = %entry
  store atomic volatile i32 0, ptr null release, align 2147483648, !dbg !10
  br label %if.end, !dbg !10

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !11
}

; Function Attrs: nofree noinline
define dso_local void @work(i32 noundef %n) local_unnamed_addr #1 personality ptr @_except_handler3 !dbg !12 {
entry:
  invoke void @step(i32 noundef %n) #7
          to label %invoke.cont unwind label %ehcleanup, !dbg !13

invoke.cont:                                      ; preds = %entry
  %call = invoke i32 (ptr, ...) @printf(ptr noundef nonnull @"??_C@_05MGFLFONF@done?5?$AA@") #7
          to label %invoke.cont1 unwind label %ehcleanup, !dbg !14

invoke.cont1:                                     ; preds = %invoke.cont
  tail call fastcc void @"?fin$0@0@work@@"(i8 noundef zeroext 0), !dbg !15
  ret void, !dbg !16

ehcleanup:                                        ; preds = %invoke.cont, %entry
  %0 = cleanuppad within none [], !dbg !15
  call fastcc void @"?fin$0@0@work@@"(i8 noundef zeroext 1) [ "funclet"(token %0) ], !dbg !15
  cleanupret from %0 unwind to caller, !dbg !15
}

; Function Attrs: nofree noinline nounwind
define internal fastcc void @"?fin$0@0@work@@"(i8 noundef zeroext range(i8 0, 2) %abnormal_termination) unnamed_addr #2 !dbg !17 {
entry:
  %0 = zext nneg i8 %abnormal_termination to i32, !dbg !19
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_0N@GHIAHEBN@finally?$CI?$CFd?$CJ?5?$AA@", i32 noundef %0), !dbg !20
  ret void, !dbg !21
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #3

declare dso_local i32 @_except_handler3(...)

; Function Attrs: nofree noinline
define dso_local noundef i32 @main() #1 personality ptr @_except_handler3 !dbg !22 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @work(i32 noundef 1) #7
          to label %invoke.cont unwind label %catch.dispatch, !dbg !23

invoke.cont:                                      ; preds = %entry
  invoke void @work(i32 noundef 2) #7
          to label %__try.cont unwind label %catch.dispatch, !dbg !23

catch.dispatch:                                   ; preds = %invoke.cont, %entry
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !23

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@main@@"], !dbg !23
  catchret from %1 to label %__except, !dbg !23

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_06JBKEBCGB@except?$AA@"), !dbg !24
  br label %__try.cont, !dbg !25

__try.cont:                                       ; preds = %invoke.cont, %__except
  ret i32 0, !dbg !26
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal noundef i32 @"?filt$0@0@main@@"() #4 !dbg !27 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @main, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @main, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !28
  %3 = load ptr, ptr %2, align 4, !dbg !28
  %4 = load ptr, ptr %3, align 4, !dbg !28
  %5 = load i32, ptr %4, align 4, !dbg !28
  store i32 %5, ptr %__exception_code, align 4, !dbg !28
  ret i32 1, !dbg !28
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.eh.recoverfp(ptr, ptr) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.localescape(...) #6

attributes #0 = { nofree noinline norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #6 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #7 = { noinline }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.c", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 5, scope: !7)
!11 = !DILocation(line: 6, scope: !7)
!12 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 7, type: !8, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DILocation(line: 9, scope: !12)
!14 = !DILocation(line: 10, scope: !12)
!15 = !DILocation(line: 11, scope: !12)
!16 = !DILocation(line: 15, scope: !12)
!17 = distinct !DISubprogram(linkageName: "?fin$0@0@work@@", scope: !1, file: !1, line: 11, type: !18, scopeLine: 11, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!18 = !DISubroutineType(cc: DW_CC_nocall, types: !9)
!19 = !DILocation(line: 13, scope: !17)
!20 = !DILocation(line: 12, scope: !17)
!21 = !DILocation(line: 14, scope: !17)
!22 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 16, type: !8, scopeLine: 16, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!23 = !DILocation(line: 17, scope: !22)
!24 = !DILocation(line: 19, scope: !22)
!25 = !DILocation(line: 20, scope: !22)
!26 = !DILocation(line: 21, scope: !22)
!27 = distinct !DISubprogram(linkageName: "?filt$0@0@main@@", scope: !1, file: !1, line: 18, type: !8, scopeLine: 18, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!28 = !DILocation(line: 18, scope: !27)
