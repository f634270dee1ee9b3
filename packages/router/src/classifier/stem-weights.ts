// Written by bench/fit/route/main.ts.
export const STEM_WEIGHTS = `
=2.2 commi pr =1.8 run =1.7 file good =1.6 dev =1.5 branc remov ts спаси =1.4 descr line thank комми =1.3 copy inden
push readm watch заком этот =1.2 const it just link paste put those убери =1.1 banne bit bump comit comme fetch fmt
move psuh stash title to url year you обнов =1 alpha binar gitig green inste lates ll prefi regen text that workt =0.9
commt creat devel engli ignor impor issue leave mark perfe perio pushe short spell tidy todo updat use абзац комит
=0.8 am as dist forge headi markd nvmrc parag port rerun resta secti suffi today верни ветку выров до допиш запуш ои
описа остав покаж порт туда центр =0.7 aweso bye calle claud deadl divid execu far flip folde foo gette invoi l launc
littl me mysel nolin now ping pnpm renam see sette sort tick warni алфав забеи замен кнопк недос необя обрат оглав
откро отсор подни помен поста пр правк сам стоп чуть =0.6 added backg bring bulle casin cat chang conve dashe diff
drop enabl expec forma git grey hello hint label later licen lower merge mind mod more note numbe oop open pls plura
priva pull refer renom rever rid runni simul space stop tag they timeo tscon under wait англи белым было джобу его
отсту перек попра синеи смерж фон чеинд я =0.5 alia apply bigge body borde cherr commm darke defau draft emoji eslin
este excla fixed font hi inlin kick les local loggi margi menti momen nope onto other paddi png re real reord repla
scrat scree scrol sense sign sligh strip swap take the thinn unins unsta wrap вотче време гетте год доста забыл загол
задач запущ класс код мертв напра образ оформ перег переф подва подтя почис прону сборк сгене сегод сетте скруг собер
списк ссылк стеша типы убеи углы шаги =0.4 add agent bar bin boile bold built cargo cd clas conta corri delet dir done
excep expor false finis five full great impl incre index le level lockf lodas off one pin pop react rebui remem reope
serve so sound task temp their them type unexp unrel ve web went works yep yml архив ветке дату дифф докер замет запиш
запус игнор импор ключи конст короч меньш один отмен перен перес планы потом пропу пушни серве скопи снапш созда сосед
табы фаил форк хвати чекли число шрифт =0.3 again align ancho anymo below buffe compo dan dead en errat faute favic
featu frapp host icon inuti is item keep korri lead mit nit not occur ok opena order org our packa patch permi print
proje quote reade reado reduc save say scrip sente set singl skip sleep statu still submi tippf tmp unuse util v4
websi white width y в воити вход есть закро залеи запис измен какои лимит места на неисп перез поле проек пуш пяти
сообщ строк тень тесты увели удали умень эмодз =0.2 advan appen ci cli clien clipb close codeo conci conso dark del
don e2e edito else em examp extra forgo fork going help here hide ich ja kill left limit linea mach made misse morni
nah never plan pleas pro small snaps soll stuff symli threa tldr true typec typo upgra v0 way windo верси загот компо
конфи назов новыи опеча приду пробе прошл пути ридми там ты =0.1 accep adela alrea autho back been bench bitte blank
build butto clean clear co compi confi debug decid depre der docke dry e end even faca fai fire fixe githu globa hago
image job lefto lgtm log low many may md messa name nao need no npm once os oui outda para pas previ relat rephr repos
resol rewor right sayin shut si spot sugge super tab tackl tell there thoug trans und undo unit used userl varia vas
wip больш даи их пока понял принт прого смени текст фаилы черно =-0.1 above accor adici admin agree almos alter any
anywh apart archi arqui asses assoc assum auton avoid batch becau belon betwe billi blog bound brain buy cachi cance
caref cart child compl conce conde confu conne dale day deal deepe defin discu disen diver doc doesn eight ended epic
exact exclu exhau expon falha fallb fallo feedb filen fix flatt form fresh frien funct get gone gpu gradu group guara
gues hacky halve heap high hosti idea idle indep into leak leake legac lint linux lista lived logou machi make manua
map meant mecha mediu mergi milli mis misal missi mocku nativ nesti nil noisy nothi obvio onboa outpu outsi overh p99
paper paren part party pedid pegge pile place plugi point pool posit prior proba prop propo proto prove provi quadr
rando range rathe reach readi ready recom red redo refre relia reply repro rethi reuse rule s3 scan scena segur seman
senio sensi setti ship side skept somet somew sourc stay struc stuck subtl suite tech tem tenan then thous timin toget
total trade tree tried trim tripl ts234 tweak twelv typed ugly ui uniqu unkno us utili vanis vazam vites want was
washe were won wonde writi yet анали будет бэкен введи ветки веток внутр всему всех выдер вынес выпад выпиш выясн
гадат гонка данны движк дизаи долже жалоб завис запро зарег идеи идет идут изучи иногд клику косты минут могу мои
надеж нашу нибуд новым однов онбор опред отдае отсле пишет пишут подде поими полаг поним постр прерв приор прихо проис
пропа проси просл прост раз разбо ранжи регис решаю ролеи сверь симли слабы снача сохра сравн сходя та такои твоя
требо трети убира устра фильт хотя храни хук цифры части чиниш экран этало =-0.2 a an analy anony atomi attri backp be
beheb behin best beta bisec borra bottl box callb canno ce cette circu conco contr coord cpu css curre dato debt des
detai detec diagn diagr dialo disab disca disco displ docum donne drive du due edge elimi email entri esta explo failu
fait famil fatal fazer figur flow focu fonct foote front funca fyi gap god got hace has hash healt hole hot hour hover
infra injec instr inver join jump langu lock logo los lot match merma minut mobil modal model monit monor moved mutat
mytoo nan neces neede nice objec outer overw p1 p2 parti passw piece plann pode poke polli posso post probl profi race
ran redun remin resum retry retur revok rf s scale sdk secon send sessi shado shard share siche spec stale stand step
stori strea style subco succe sympt sync tabel tabla terra tied toast toolt um untan using usuar vendo vite who worry
worse writt wrote your zero адапт атома баг баги базы берет ввод везде вехи взять висне внедр возоб вообщ восст вот
выпол гаран глоба готов грани групп дважд двена для дням должн домен друго ее заним занят значе значо избав имя испра
иссле какие карто клиен комме конца ленди логам медле менят месте место минус монол надо нашем некот нельз ночны нужна
обдум окно оно опрос остан откуд очень очере очища памят плана плани плюсы полно превр прежд причи проан прото профи
пряче пункт равно разби разло расск расхо регул репоз рукам сбоям сверс секун скажи сказа скрин скрыв следу снеси
совме так тепер теряе тремя тысяч узкое устои устро утечк уязви фаило форма целик читае этапу этапы эти ядро языка
=-0.3 abstr affec ahead algor altho andro appro area aroun arriv async badge becom benac beste block botto bundl but
catch cause chown code codeb colou commo condi consi convi corre curl custo das daten debou den desig didn domai drag
dropd dupli early edit eine endle entwi essa etc evalu expla expli faz few field filte fine flaki frame fuge funci
funda fur glob gorou grep half hand helpf heuri hinzu home homeg impro inclu insid ios know laten loop losch mean mine
must narro neste netwo nickn nutze occas of older oldes opt or origi orm overv own parit past persi pick prism py
recon refun regre rejec relea rende respo rm runne savin schem setup sideb signa silen size skill skipp solut sorta
sorti spani split stick subag subfo summa syste table than theme third touch track unhap unman view webso wordi yes
yeste аргум архит брауз весь внима ворке воспр время всеи вызыв вылез десят други дубли еще же заказ закры зачем инстр
квадр копят корот кто кэшир левыи лежит логи логир мерже механ милли миним наиде ним новую новые нужно оба обход опиши
отрев падаю папку парсе перев перех письм плаги повто подпи покры почем почищ почты прави преду при прило прини прова
прод проду публи пусть путь разош раньш раскр распа распу резул роуте синхр систе сложн соста спрое сторо страт телеф
тольк тщате у уведо упуск утек хуки цикли часов частн через эндпо =-0.4 alias alloc appli are backu bucke bug cache
card certi clock cramp criti datab empty enum envir escap exist finde go growi guide happe have int inves kille last
layer layou lazy let liter loadi logic m menu migra mock mode most much my named nicer null old opini panic parse
patte plot prefe purge query recen regex resiz roll rotat saved shall shoul slash spaci speic spinn stage strat tear
tight times undef until worki админ библи блоки боков вклад второ вылет дебаг делае делаи добав долгу домаш захар
инъек кажет какое котор логге модел модул нажим назва нарис начин непон непра но опубл остал ответ панел папке пару
подкл подро польз после права прогр проце проще расси режим релиз решен свора со специ сраба сумма сущес счита темну
тему тест типов упавш ускор услов фикс чем чтобы шапку элеме эта этого =-0.5 actio app backe base big break call charg
conte ctx cut date destr direc dns doubl durat e0308 each elaps engin entir exit fall feel follo hardc in integ inval
long misma new notif pipel postg prima proof repo route row safe some sqlit stagi store sure term ticke token turn
unnam unset value where wheth which whole worke workf yaml базу выбра диск докум если иконк интер испол лучше мигра мы
наезж нет ника нужен объяс ок опять отдел отлич отфор офлаи очист парол первы почин предл приве приме про пробл продо
проид пусто разде разре регре рефак ругае сброс сдела скрип спосо старт стары флаг хелпе хешир хочу экспо =-0.6 acros
activ asser away bette broke by click diffe disk event firew first goe graph hm im input inter isn its json keybo la
like locki lose over passe pre prett prod queue quiet quite rewri rust sampl secre seem simpl sql stack throw toggl up
witho актуа загру колон коман конфл можно настр неско от ошибк перед попро поряд работ реали серви теста тут форс
=-0.7 at can come crash csv endpo faili i id load memor multi out que recor remot repor restr show start suppo trunc
verif бэкап валид вариа всем где дат как ли нам обраб падае ревью случа событ состо списо схему то токен =-0.8 anyth
clust confl count d db depen die from give hard heade hmm how modul offli phase price promp prope refac refle rest
resul strin targe thing think time tool trace two types well wire бакет два между наиди пагин пакет помог табли функц
что =-0.9 after also argum colla could live login next only reque since stora three what а и к напиш поиск проде слома
=-1 all case cover data force libra on overl paral progr publi read searc state test these too twice uploa боево даваи
локал план =-1.1 api behav check compa de hidde if key optio proce revie thi week все по посмо с это =-1.2 about colum
do for hook intro pagin reset throu write =-1.3 and deplo did find servi work =-1.4 fail handl t user valid we with
прове =-1.5 comma histo would =-1.6 error every look не =-1.7 befor imple why =-1.8 doe when =-2 doten produ
`;
