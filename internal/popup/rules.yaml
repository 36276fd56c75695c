# The built-in rules, tried in this order. docs/popups.md explains the keys.
- name: android-permission
  kind: permission
  says: [permission_message, grant_dialog]
  id: [permission_allow_foreground_only_button, permission_allow_button, permission_allow_all_button,
    permission_allow_always_button, permission_allow_one_time_button]
  denyId: [permission_deny_button, permission_deny_and_dont_ask_again_button,
    permission_dont_allow_more_selected_button, permission_no_upgrade_button]

- name: permission
  kind: permission
  says: [allow, would like to, wants to, permission, access to, access your, enable, turn on,
    允许, 想访问, 想要访问, 想使用, 想给您, 想给你, 权限, 获取, 授权, 申请, 请求, 开启]
  about: &resources [location, camera, microphone, notifications, notification, contacts, photos, photo library, pictures,
    media, files, storage, calendar, calendars, reminders, bluetooth, local network, local networks, nearby devices, record audio,
    record video, music, phone calls, call logs, sms, physical activity, motion, sensors, speech recognition,
    track your activity, face id, wireless data, clipboard,
    位置, 定位, 相机, 摄像头, 麦克风, 录音, 录制, 拍摄, 拍照, 通知, 通讯录, 联系人, 照片, 相册, 媒体, 文件, 存储, 日历, 提醒事项,
    蓝牙, 本地网络, 附近的设备, 电话, 通话, 短信, 设备信息, 应用列表, 运动, 健身, 传感器, 语音识别, 跟踪, 面容, 无线数据, 剪贴板]
  tap: [While using the app, Allow While Using App, Allow only while using the app, Allow only while in use, Allow while using the app,
    Allow while visiting the site, Allow, Allow all, Allow Full Access, Allow Access to All Photos, Allow access, Allow notifications,
    Allow location, Always allow, Allow all the time, Change to Always Allow, WLAN & Cellular, Only this time, Allow Once, Allow this time,
    使用App时允许, 使用应用时允许, 仅在使用中允许, 仅使用期间允许, 仅在使用该应用时允许, 仅在使用时允许, 使用时允许, 使用期间允许,
    仅在前台使用应用时允许, 允许, 全部允许, 允许完全访问, 允许访问所有照片, 始终允许, 总是允许, 更改为始终允许, 无线局域网与蜂窝网络,
    无线局域网与蜂窝移动网络, 本次运行允许, 本次使用允许, 允许本次使用, 仅本次允许, 仅限这一次, 允许一次]
  deny: &refusals [Don't allow, Do not allow, Deny, Block, Never allow, Ask App Not to Track, Keep Only While Using, Not now, No thanks,
    不允许, 拒绝, 禁止, 要求App不跟踪, 保持仅使用期间, 仅在使用应用期间, 暂不, 以后再说]

- name: ios-permission
  kind: permission
  says: [would like to access, would like to use, would like to find, would like to add, would like to send you, to use face id,
    想访问, 想要访问, 想使用, 想要使用, 想查找, 想要查找, 想给您发送, 想给你发送]
  about: *resources
  tap: [OK, 好]
  deny: *refusals

- name: consent
  kind: consent
  says: [cookie, cookies, privacy, your personal data, your consent, 隐私, 个人信息保护, 用户协议]
  tap: [Accept all, Accept all cookies, Accept cookies, Allow all cookies, Allow cookies, Accept, I accept, Accept and continue,
    Accept & continue, Accept and close, Agree, I agree, Agree and continue, Agree & continue, Agree and close, Allow all, Consent,
    Accept necessary, Only necessary, Necessary only, Essential only, Reject all,
    同意, 同意并继续, 同意并使用, 同意并进入, 同意并接受, 我同意, 全部同意, 接受, 我接受, 全部接受, 接受全部, 接受所有Cookie, 全部拒绝]
  id: [onetrust-accept-btn-handler, didomi-notice-agree-button, CybotCookiebotDialogBodyLevelButtonLevelOptinAllowAll]

- name: cookie-notice
  kind: consent
  says: [use cookies, uses cookies, use of cookies, cookie policy, cookie notice, value your privacy, 使用cookie, cookie政策]
  tap: [Got it, OK, Okay, "OK, got it", I understand, Understood, Allow, Decline, Reject, Close, Dismiss, 知道了, 我知道了, 好的, 关闭]

- name: update
  kind: update
  says: [new version, newer version, latest version, update available, update is available, update is ready, update ready, new update,
    update the app, update your app, app update, time to update, recommends that you update, is now available, 新版本, 最新版, 版本更新, 版本升级, 更新提示, 升级提示, 有更新, 可用更新]
  tap: [Later, Not now, Maybe later, Remind me later, Update later, Ask me later, No thanks, "No, thanks", Skip, Skip this version, Ignore,
    以后再说, 稍后再说, 下次再说, 稍后, 稍后更新, 稍后提醒, 稍后提醒我, 暂不更新, 暂不升级, 暂不, 忽略, 忽略此版本, 跳过, 跳过此版本,
    Close, Dismiss, 关闭, Cancel, 取消]

- name: rating
  kind: rating
  says: [rate us, rate this app, rate the app, rate our app, rate it, enjoying, leave a review, leave us a review, write a review,
    leave a rating, give us a rating, 5 stars, five stars, like our app, like the app, like this app, love our app, love the app,
    评分, 评个分, 打分, 打个分, 好评, 评价我们, 给我们评价, 五星]
  tap: [Not now, Later, Maybe later, Remind me later, Ask me later, No thanks, "No, thanks", No thank you, Skip,
    以后再说, 下次再说, 稍后再说, 稍后, 下次吧, 下次, 暂不, 暂不评价, 暂不评分, 残忍拒绝, 不了, 不了，谢谢, 不用了, 跳过,
    Close, Dismiss, 关闭, Cancel, 取消]

- name: promotion
  kind: promotion
  says: ["% off", sale, special offer, exclusive offer, welcome offer, limited offer, limited time, limited-time, offer ends, offers, deal, deals,
    discount, discounts, coupon, coupons, voucher, promo, promotion, free shipping, free delivery, free trial, free gift, black friday,
    go premium, try premium, upgrade to premium, upgrade to pro, newsletter, advertisement, sponsored, get the app, get our app, download our app,
    优惠, 红包, 福利, 限时, 特惠, 特价, 促销, 大促, 折扣, 秒杀, 满减, 立减, 礼包, 专享, 抽奖, 免费领, 免费试用, 开通会员, 广告, 下载app]
  tap: [Not now, No thanks, "No, thanks", No thank you, "No, thank you", Maybe later, Later, Remind me later, Not interested, Skip, Skip ad,
    Skip for now, Close, Close ad, Dismiss, 以后再说, 下次再说, 稍后再说, 稍后, 暂不, 暂不需要, 暂不领取, 暂不开通, 不了, 不了，谢谢, 不用了,
    不用了，谢谢, 不感兴趣, 残忍拒绝, 跳过, 跳过广告, 关闭, 关闭广告]
