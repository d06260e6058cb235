; ModuleID = 'source.cpp'
source_filename = "source.cpp"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"

%rtti.TypeDescriptor2 = type { ptr, ptr, [3 x i8] }

$"??_R0H@8" = comdat any

@"??_7type_info@@6B@" = external constant ptr
@"??_R0H@8" = linkonce_odr global %rtti.TypeDescriptor2 { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }, comdat

; Function Attrs: mustprogress noinline
define dso_local noundef i32 @"?parse_or_zero@@YAHH@Z"(i32 noundef %text) local_unnamed_addr #0 personality ptr @__CxxFrameHandler3 !dbg !7 {
entry:
  %code = alloca i32, align 4
  %call = invoke noundef i32 @"?parse@@YAHH@Z"(i32 noundef %text)
          to label %return unwind label %catch.dispatch, !dbg !11

catch.dispatch:                                   ; preds = %entry
  %0 = catchswitch within none [label %catch1, label %catch] unwind to caller, !dbg !12

catch1:                                           ; preds = %catch.dispatch
  %1 = catchpad within %0 [ptr @"??_R0H@8", i32 0, ptr %code], !dbg !12
  %2 = load i32, ptr %code, align 4, !dbg !13
  call void @"?report@@YAXH@Z"(i32 noundef %2) [ "funclet"(token %1) ], !dbg !13
  catchret from %1 to label %return, !dbg !14

catch:                                            ; preds = %catch.dispatch
  %3 = catchpad within %0 [ptr null, i32 64, ptr null], !dbg !12
  call void @"?report@@YAXH@Z"(i32 noundef -1) [ "funclet"(token %3) ], !dbg !15
  catchret from %3 to label %return, !dbg !16

return:                                           ; preds = %entry, %catch1, %catch
  %retval.0 = phi i32 [ 0, %catch1 ], [ 0, %catch ], [ %call, %entry ], !dbg !17
  ret i32 %retval.0, !dbg !18
}

declare dso_local noundef i32 @"?parse@@YAHH@Z"(i32 noundef) local_unnamed_addr #1

declare dso_local i32 @__CxxFrameHandler3(...)

declare dso_local void @"?report@@YAXH@Z"(i32 noundef) local_unnamed_addr #1

attributes #0 = { mustprogress noinline "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "source.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "2b559855a75935b17a52e54b6dea0ef2")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"CodeView", i32 1}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = distinct !DISubprogram(name: "parse_or_zero", scope: !1, file: !1, line: 4, type: !8, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{!10, !10}
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 6, scope: !7)
!12 = !DILocation(line: 7, scope: !7)
!13 = !DILocation(line: 8, scope: !7)
!14 = !DILocation(line: 9, scope: !7)
!15 = !DILocation(line: 10, scope: !7)
!16 = !DILocation(line: 11, scope: !7)
!17 = !DILocation(line: 0, scope: !7)
!18 = !DILocation(line: 13, scope: !7)
