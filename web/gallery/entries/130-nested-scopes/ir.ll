; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%struct.Guard = type { i8 }

$"??_R0H@8" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat

; Function Attrs: mustprogress noinline
define dso_local noundef i32 @"?work@@YAHH@Z"(i32 noundef %n) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !7 {
entry:
  %outer = alloca %struct.Guard, align 1
  %inner = alloca %struct.Guard, align 1
  %code = alloca i32, align 4
  %call = call x86_thiscallcc noundef ptr @"??0Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %outer), !dbg !11
  %call1 = invoke x86_thiscallcc noundef ptr @"??0Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %inner)
          to label %invoke.cont unwind label %catch.dispatch, !dbg !12

invoke.cont:                                      ; preds = %entry
  invoke void @"?step@@YAXH@Z"(i32 noundef %n)
          to label %invoke.cont2 unwind label %ehcleanup, !dbg !13

invoke.cont2:                                     ; preds = %invoke.cont
  %add = add nsw i32 %n, 1, !dbg !14
  invoke void @"?step@@YAXH@Z"(i32 noundef %add)
          to label %invoke.cont3 unwind label %ehcleanup, !dbg !14

invoke.cont3:                                     ; preds = %invoke.cont2
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %inner) #3, !dbg !15
  invoke void @"?step@@YAXH@Z"(i32 noundef 0)
          to label %cleanup unwind label %ehcleanup5, !dbg !16

ehcleanup:                                        ; preds = %invoke.cont2, %invoke.cont
  %0 = cleanuppad within none [], !dbg !15
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %inner) #3 [ "funclet"(token %0) ], !dbg !15
  cleanupret from %0 unwind label %catch.dispatch, !dbg !15

catch.dispatch:                                   ; preds = %ehcleanup, %entry
  %1 = catchswitch within none [label %catch] unwind label %ehcleanup5, !dbg !15

catch:                                            ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr @"??_R0H@8", i32 0, ptr %code], !dbg !15
  %3 = load i32, ptr %code, align 4, !dbg !17
  catchret from %2 to label %cleanup, !dbg !18

cleanup:                                          ; preds = %invoke.cont3, %catch
  %retval.0 = phi i32 [ %3, %catch ], [ 0, %invoke.cont3 ], !dbg !19
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %outer) #3, !dbg !20
  ret i32 %retval.0, !dbg !20

ehcleanup5:                                       ; preds = %invoke.cont3, %catch.dispatch
  %4 = cleanuppad within none [], !dbg !20
  call x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %outer) #3 [ "funclet"(token %4) ], !dbg !20
  cleanupret from %4 unwind to caller, !dbg !20
}

declare dso_local x86_thiscallcc noundef ptr @"??0Guard@@QAE@XZ"(ptr noundef nonnull returned align 1 dereferenceable(1)) unnamed_addr #1

declare dso_local i32 @__CxxFrameHandler3(...)

declare dso_local void @"?step@@YAXH@Z"(i32 noundef) local_unnamed_addr #1

; Function Attrs: nounwind
declare dso_local x86_thiscallcc void @"??1Guard@@QAE@XZ"(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "cebcdb74d3219485846bac203597aa71")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{!10, !10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 5, scope: !7)
!12 = !DILocation(line: 7, scope: !7)
!13 = !DILocation(line: 8, scope: !7)
!14 = !DILocation(line: 9, scope: !7)
!15 = !DILocation(line: 10, scope: !7)
!16 = !DILocation(line: 13, scope: !7)
!17 = !DILocation(line: 11, scope: !7)
!18 = !DILocation(line: 12, scope: !7)
!19 = !DILocation(line: 0, scope: !7)
!20 = !DILocation(line: 15, scope: !7)
