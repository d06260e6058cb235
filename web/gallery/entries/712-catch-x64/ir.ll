; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }
%struct.Guard = type { i8 }

$"??_R0H@8" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat

; Function Attrs: mustprogress noinline uwtable
define dso_local noundef i32 @"?work@@YAHXZ"() local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !8 {
entry:
  %guard = alloca %struct.Guard, align 1
  %code = alloca i32, align 4
  invoke void @"?step@@YAXH@Z"(i32 noundef 1)
          to label %invoke.cont unwind label %ehcleanup, !dbg !12

invoke.cont:                                      ; preds = %entry
  invoke void @"?step@@YAXH@Z"(i32 noundef 2)
          to label %invoke.cont1 unwind label %ehcleanup, !dbg !13

invoke.cont1:                                     ; preds = %invoke.cont
  invoke void @"?step@@YAXH@Z"(i32 noundef 3)
          to label %invoke.cont2 unwind label %ehcleanup, !dbg !14

invoke.cont2:                                     ; preds = %invoke.cont1
  call void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #3, !dbg !15
  br label %return, !dbg !16

ehcleanup:                                        ; preds = %invoke.cont1, %invoke.cont, %entry
  %0 = cleanuppad within none [], !dbg !15
  call void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 1 dereferenceable(1) %guard) #3 [ "funclet"(token %0) ], !dbg !15
  cleanupret from %0 unwind label %catch.dispatch, !dbg !15

catch.dispatch:                                   ; preds = %ehcleanup
  %1 = catchswitch within none [label %catch] unwind to caller, !dbg !15

catch:                                            ; preds = %catch.dispatch
  %2 = catchpad within %1 [ptr @"??_R0H@8", i32 0, ptr %code], !dbg !15
  %3 = load i32, ptr %code, align 4, !dbg !17
  catchret from %2 to label %return, !dbg !18

return:                                           ; preds = %catch, %invoke.cont2
  %retval.0 = phi i32 [ 0, %invoke.cont2 ], [ %3, %catch ], !dbg !19
  ret i32 %retval.0, !dbg !20
}

declare dso_local void @"?step@@YAXH@Z"(i32 noundef) local_unnamed_addr #1

declare dso_local i32 @__CxxFrameHandler3(...)

; Function Attrs: nounwind
declare dso_local void @"??1Guard@@QEAA@XZ"(ptr noundef nonnull align 1 dereferenceable(1)) unnamed_addr #2

attributes #0 = { mustprogress noinline uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "f394975f9d9ba07c40580ca5591516a9")
!2 = !{i32 2, !"CodeView", i32 1}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 2}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"uwtable", i32 2}
!7 = !{i32 1, !"MaxTLSAlign", i32 65536}
!8 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 4, type: !9, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!9 = !DISubroutineType(types: !10)
!10 = !{!11}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DILocation(line: 7, scope: !8)
!13 = !DILocation(line: 8, scope: !8)
!14 = !DILocation(line: 9, scope: !8)
!15 = !DILocation(line: 10, scope: !8)
!16 = !DILocation(line: 13, scope: !8)
!17 = !DILocation(line: 11, scope: !8)
!18 = !DILocation(line: 12, scope: !8)
!19 = !DILocation(line: 0, scope: !8)
!20 = !DILocation(line: 14, scope: !8)
