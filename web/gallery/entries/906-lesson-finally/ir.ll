; ModuleID = 'source.c'
source_filename = "source.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

$"??_C@_0N@GHIAHEBN@finally?$CI?$CFd?$CJ?5?$AA@" = comdat any

$"??_C@_05MGFLFONF@done?5?$AA@" = comdat any

$"??_C@_06JBKEBCGB@except?$AA@" = comdat any

@"??_C@_0N@GHIAHEBN@finally?$CI?$CFd?$CJ?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [13 x i8] c"finally(%d) \00", comdat, align 1
@"??_C@_05MGFLFONF@done?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [6 x i8] c"done \00", comdat, align 1
@"??_C@_06JBKEBCGB@except?$AA@" = linkonce_odr dso_local unnamed_addr constant [7 x i8] c"except\00", comdat, align 1

; Function Attrs: nofree noinline norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define dso_local void @step(i32 noundef %n) local_unnamed_addr #0 !dbg !7 {
entry:
  %cmp = icmp eq i32 %n, 2, !dbg !11
  br i1 %cmp, label %if.then, label %if.end, !dbg !11

if.then:                                          ; preds = %entry
  store atomic volatile i32 0, ptr null release, align 2147483648, !dbg !11
  br label %if.end, !dbg !11

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !12
}

; Function Attrs: nofree noinline nounwind
define dso_local void @work(i32 noundef %n) local_unnamed_addr #1 personality ptr @_except_handler3 !dbg !13 {
entry:
  invoke void @step(i32 noundef %n) #6
          to label %invoke.cont unwind label %ehcleanup, !dbg !14

invoke.cont:                                      ; preds = %entry
  %call = invoke i32 (ptr, ...) @printf(ptr noundef nonnull @"??_C@_05MGFLFONF@done?5?$AA@") #6
          to label %invoke.cont1 unwind label %ehcleanup, !dbg !15

invoke.cont1:                                     ; preds = %invoke.cont
  tail call fastcc void @"?fin$0@0@work@@"(i8 noundef zeroext 0), !dbg !16
  ret void, !dbg !17

ehcleanup:                                        ; preds = %invoke.cont, %entry
  %0 = cleanuppad within none [], !dbg !16
  call fastcc void @"?fin$0@0@work@@"(i8 noundef zeroext 1) [ "funclet"(token %0) ], !dbg !16
  cleanupret from %0 unwind to caller, !dbg !16
}

; Function Attrs: nofree noinline nounwind
define internal fastcc void @"?fin$0@0@work@@"(i8 noundef zeroext range(i8 0, 2) %abnormal_termination) unnamed_addr #1 !dbg !18 {
entry:
  %0 = zext nneg i8 %abnormal_termination to i32, !dbg !21
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_0N@GHIAHEBN@finally?$CI?$CFd?$CJ?5?$AA@", i32 noundef %0), !dbg !21
  ret void, !dbg !22
}

; Function Attrs: nofree nounwind
declare dso_local noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #2

declare dso_local i32 @_except_handler3(...)

; Function Attrs: nofree noinline nounwind
define dso_local noundef i32 @main() #1 personality ptr @_except_handler3 !dbg !23 {
entry:
  %__exception_code = alloca i32, align 4
  call void (...) @llvm.localescape(ptr nonnull %__exception_code)
  invoke void @work(i32 noundef 1) #6
          to label %invoke.cont unwind label %catch.dispatch, !dbg !26

invoke.cont:                                      ; preds = %entry
  invoke void @work(i32 noundef 2) #6
          to label %__try.cont unwind label %catch.dispatch, !dbg !26

catch.dispatch:                                   ; preds = %invoke.cont, %entry
  %0 = catchswitch within none [label %__except.ret] unwind to caller, !dbg !26

__except.ret:                                     ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"?filt$0@0@main@@"], !dbg !26
  catchret from %1 to label %__except, !dbg !26

__except:                                         ; preds = %__except.ret
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @"??_C@_06JBKEBCGB@except?$AA@"), !dbg !27
  br label %__try.cont, !dbg !27

__try.cont:                                       ; preds = %invoke.cont, %__except
  ret i32 0, !dbg !28
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal noundef i32 @"?filt$0@0@main@@"() #3 !dbg !29 {
entry:
  %0 = tail call ptr @llvm.frameaddress.p0(i32 1)
  %1 = tail call ptr @llvm.eh.recoverfp(ptr nonnull @main, ptr %0)
  %__exception_code = tail call ptr @llvm.localrecover(ptr nonnull @main, ptr %1, i32 0)
  %2 = getelementptr inbounds i8, ptr %0, i32 -20, !dbg !31
  %3 = load ptr, ptr %2, align 4, !dbg !31
  %4 = load ptr, ptr %3, align 4, !dbg !31
  %5 = load i32, ptr %4, align 4, !dbg !31
  store i32 %5, ptr %__exception_code, align 4, !dbg !31
  ret i32 1, !dbg !31
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.frameaddress.p0(i32 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.eh.recoverfp(ptr, ptr) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.localrecover(ptr, ptr, i32 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.localescape(...) #5

attributes #0 = { nofree noinline norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree noinline nounwind "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #6 = { noinline }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.c", directory: ".", checksumkind: CSK_MD5, checksum: "4955b325971c8421b899c70222210989")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "step", scope: !1, file: !1, line: 2, type: !8, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{null, !10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 3, scope: !7)
!12 = !DILocation(line: 4, scope: !7)
!13 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 5, type: !8, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DILocation(line: 7, scope: !13)
!15 = !DILocation(line: 8, scope: !13)
!16 = !DILocation(line: 9, scope: !13)
!17 = !DILocation(line: 13, scope: !13)
!18 = distinct !DISubprogram(linkageName: "?fin$0@0@work@@", scope: !1, file: !1, line: 9, type: !19, scopeLine: 9, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!19 = !DISubroutineType(cc: DW_CC_nocall, types: !20)
!20 = !{}
!21 = !DILocation(line: 10, scope: !18)
!22 = !DILocation(line: 12, scope: !18)
!23 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 14, type: !24, scopeLine: 14, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!24 = !DISubroutineType(types: !25)
!25 = !{!10}
!26 = !DILocation(line: 15, scope: !23)
!27 = !DILocation(line: 16, scope: !23)
!28 = !DILocation(line: 17, scope: !23)
!29 = distinct !DISubprogram(linkageName: "?filt$0@0@main@@", scope: !1, file: !1, line: 16, type: !30, scopeLine: 16, flags: DIFlagArtificial, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!30 = !DISubroutineType(types: !20)
!31 = !DILocation(line: 16, scope: !29)
