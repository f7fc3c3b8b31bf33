title-all-clear = 一切正常
title-no-cause = 未找到原因，也不能确认正常
title-incident = { KNOWN($day) ->
   *[yes] { $day } 故障事件：{ $claim }
    [no] 故障事件：{ $claim }
}
title-incidents = { $incidents } 起故障事件，最严重的一起：{ $claim }
title-recurring = { $claim }：共 { $times } 次
next-action = 下一步：{ $action }
heading-incident = 事件 { $id }{ $more ->
    [0] {""}
   *[other] {" "}及另外 { $more } 次
    }：{ $claim }
heading-checked = 已检查项
heading-overview = 概览
heading-probes = 磁盘测试
heading-gaps = 缺失信息与数据来源
column-incident = 事件
column-began = 开始时间
column-lasted = 持续时长
column-hosts = 主机
earlier-incidents = 更早还有 { $earlier } 起故障事件；可用 --since 和 --until 选取。
on-and-off = 断续 { $length }
label-rolling-restart = 滚动重启
opening-length = 持续时间：{ $length }。{ KNOWN($clients) ->
   *[yes] 受影响的有 { $clients }。
    [no] {""}
}{ KNOWN($failed) ->
   *[yes] 最终失败的发送有 { $failed } 次。
    [no] {""}
}
opening-versions = 版本：{ $versions }
opening-version = { KNOWN($version) ->
   *[yes] { $hosts } 为 { $product }{ $is_a_client ->
        [yes] {" "}客户端
       *[no] {""}
    } { $version }。
    [no] { $hosts } 为 { $product }，这些日志中没有版本号。
}
